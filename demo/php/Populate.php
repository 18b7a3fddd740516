<?php

declare( strict_types=1 );

use MediaWiki\CommentStore\CommentStoreComment;
use MediaWiki\Content\ContentHandler;
use MediaWiki\Deferred\DeferredUpdates;
use MediaWiki\Maintenance\Maintenance;
use MediaWiki\Revision\SlotRecord;
use MediaWiki\Title\Title;
use MediaWiki\User\User;

/**
 * Reads {"password", "accounts": {name: [group]}, "pages": {title: text}} and prints the pages' ids by title.
 * One process for the lot is many times quicker than the API or core's scripts.
 */
class Populate extends Maintenance {
	public function execute(): void {
		$order = json_decode( stream_get_contents( STDIN ), true, flags: JSON_THROW_ON_ERROR );
		foreach ( $order['accounts'] ?? [] as $name => $groups ) {
			$this->addAccount( (string)$name, $order['password'], $groups );
		}
		$ids = [];
		foreach ( $order['pages'] ?? [] as $title => $text ) {
			$ids[$title] = $this->savePage( Title::newFromTextThrow( (string)$title ), $text );
		}
		$this->output( json_encode( (object)$ids ) );
	}

	private function addAccount( string $name, string $password, array $groups ): void {
		$user = User::createNew( $name ) ?? $this->fatalError( "The account $name exists." );
		$user->changeAuthenticationData( [ 'username' => $name, 'password' => $password, 'retype' => $password ] );
		$this->getServiceContainer()->getUserGroupManager()->addUserToMultipleGroups( $user, $groups );
	}

	private function savePage( Title $title, string $text ): int {
		$services = $this->getServiceContainer();
		$page = $services->getWikiPageFactory()->newFromTitle( $title );
		$updater = $page->newPageUpdater( $services->getUserFactory()->newFromName( 'Admin' ) );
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
