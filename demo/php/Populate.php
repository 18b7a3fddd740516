<?php

declare( strict_types=1 );

use MediaWiki\CommentStore\CommentStoreComment;
use MediaWiki\Content\ContentHandler;
use MediaWiki\Deferred\DeferredUpdates;
use MediaWiki\Maintenance\Maintenance;
use MediaWiki\Revision\SlotRecord;
use MediaWiki\Title\Title;
use MediaWiki\User\User;
use MediaWiki\Utils\MWTimestamp;

/**
 * Reads {"password", "accounts": {name: [group]}, "settled": {name: time}, "pages": {title: text},
 * "saves": [{"title", "text", "user", "time"}]} and prints the pages' ids by title.
 * One process for the lot is many times quicker than the API or core's scripts.
 */
class Populate extends Maintenance {
	public function execute(): void {
		$order = json_decode( stream_get_contents( STDIN ), true, flags: JSON_THROW_ON_ERROR );
		foreach ( $order['accounts'] ?? [] as $name => $groups ) {
			$this->addAccount( (string)$name, $order['password'], $groups );
		}
		foreach ( $order['settled'] ?? [] as $name => $registered ) {
			$this->settle( (string)$name, $registered );
		}
		$ids = [];
		foreach ( $order['pages'] ?? [] as $title => $text ) {
			$ids[$title] = $this->savePage( Title::newFromTextThrow( (string)$title ), $text, 'Admin' );
		}
		foreach ( $order['saves'] ?? [] as [ 'title' => $title, 'text' => $text, 'user' => $user, 'time' => $time ] ) {
			MWTimestamp::setFakeTime( $time );
			$ids[$title] = $this->savePage( Title::newFromTextThrow( $title ), $text, $user );
		}
		$this->output( json_encode( (object)$ids ) );
	}

	private function addAccount( string $name, string $password, array $groups ): void {
		$user = User::createNew( $name ) ?? $this->fatalError( "The account $name exists." );
		$user->changeAuthenticationData( [ 'username' => $name, 'password' => $password, 'retype' => $password ] );
		$this->getServiceContainer()->getUserGroupManager()->addUserToMultipleGroups( $user, $groups );
	}

	private function settle( string $name, int $registered ): void {
		$db = $this->getPrimaryDB();
		$db->newUpdateQueryBuilder()
			->update( 'user' )
			->set( [
				'user_registration' => $db->timestamp( $registered ),
				'user_email' => strtolower( $name ) . '@example.org',
				'user_email_authenticated' => $db->timestamp( $registered ),
			] )
			->where( [ 'user_name' => $name ] )
			->caller( __METHOD__ )->execute();
		$this->getServiceContainer()->getUserFactory()->newFromName( $name )->invalidateCache();
	}

	private function savePage( Title $title, string $text, string $user ): int {
		$services = $this->getServiceContainer();
		$page = $services->getWikiPageFactory()->newFromTitle( $title );
		$updater = $page->newPageUpdater( $services->getUserFactory()->newFromName( $user ) );
		$updater->setContent( SlotRecord::MAIN, ContentHandler::makeContent( $text, $title ) );
		$updater->saveRevision( CommentStoreComment::newUnsavedComment( '' ) );
		if ( !$updater->wasSuccessful() ) {
			$this->fatalError( $updater->getStatus() );
		}
		DeferredUpdates::doUpdates();
		return $page->getId();
	}
}

return Populate::class;
