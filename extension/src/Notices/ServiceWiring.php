<?php

declare( strict_types=1 );

use MediaWiki\Extension\Footpath\Notices\Courier;
use MediaWiki\Extension\Footpath\Notices\Inbox;
use MediaWiki\Extension\Footpath\Notices\MailComposer;
use MediaWiki\Extension\Footpath\Notices\MailMode;
use MediaWiki\Extension\Footpath\Notices\MailSender;
use MediaWiki\Extension\Footpath\Notices\NoticeStore;
use MediaWiki\Extension\Footpath\Notices\Notifier;
use MediaWiki\Extension\Footpath\Notices\Subscriptions;
use MediaWiki\Extension\Footpath\Notices\UnsubscribeLinks;
use MediaWiki\Extension\Footpath\Notices\WebNotifier;
use MediaWiki\Logger\LoggerFactory;
use MediaWiki\MainConfigNames;
use MediaWiki\MediaWikiServices;

return [
	'Footpath.Courier' => static fn ( MediaWikiServices $services ) => new Courier(
		$services->getConnectionProvider(),
		$services->getService( 'Footpath.NoticeStore' ),
		$services->getService( 'Footpath.AuthorScreen' ),
		$services->getService( 'Footpath.PageSetLookup' ),
		$services->getService( 'Footpath.Subscriptions' ),
		$services->getService( 'Footpath.MailComposer' ),
		$services->getService( 'Footpath.MailSender' ),
		LoggerFactory::getInstance( 'Footpath' )
	),
	'Footpath.Inbox' => static fn ( MediaWikiServices $services ) => new Inbox(
		$services->getService( 'Footpath.Settings' ),
		$services->getService( 'Footpath.NoticeStore' ),
		$services->getService( 'Footpath.PageSetLookup' )
	),
	'Footpath.MailComposer' => static fn ( MediaWikiServices $services ) => new MailComposer(
		$services->getUserOptionsLookup(),
		$services->getService( 'Footpath.UnsubscribeLinks' )
	),
	'Footpath.MailSender' => static fn ( MediaWikiServices $services ) => new MailSender(
		$services->getMainConfig(),
		$services->getEmailer(),
		$services->getHookContainer(),
		$services->getService( 'Footpath.Subscriptions' )
	),
	'Footpath.NoticeStore' => static fn ( MediaWikiServices $services ) => new NoticeStore(
		$services->getConnectionProvider()
	),
	'Footpath.Notifier' => static fn ( MediaWikiServices $services ) => new Notifier(
		$services->getService( 'Footpath.NoticeStore' ),
		$services->getService( 'Footpath.AuthorScreen' ),
		$services->getService( 'Footpath.PageSetLookup' ),
		$services->getService( 'Footpath.Subscriptions' ),
		$services->getService( 'Footpath.MailComposer' ),
		$services->getService( 'Footpath.WebNotifier' ),
		$services->getService( 'Footpath.Owners' )
	),
	'Footpath.Subscriptions' => static fn ( MediaWikiServices $services ) => new Subscriptions(
		MailMode::fromConfig( $services->getMainConfig() ),
		$services->getService( 'Footpath.Settings' ),
		$services->getUserOptionsManager()
	),
	'Footpath.UnsubscribeLinks' => static fn ( MediaWikiServices $services ) => new UnsubscribeLinks(
		$services->getMainConfig()->get( MainConfigNames::SecretKey )
			?: $services->getService( 'Footpath.Settings' )->secret
	),
	'Footpath.WebNotifier' => static fn ( MediaWikiServices $services ) => new WebNotifier(
		$services->getUserFactory()
	),
];
